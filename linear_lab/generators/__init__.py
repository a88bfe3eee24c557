"""Sources of points, by name."""

from linear_lab.generators.arrangements import Arms, Collinear, Strips
from linear_lab.generators.gaussians import Gaussians
from linear_lab.generators.sample import Generator
from linear_lab.generators.shapes import Blobs, Moons, Rings, Spiral
from linear_lab.generators.targets import Circle, Coin, Line, Plane, Polynomial, Sine, Soft, Xor

GENERATORS: dict[str, type[Generator]] = {
    "line": Line,
    "circle": Circle,
    "sine": Sine,
    "plane": Plane,
    "blobs": Blobs,
    "moons": Moons,
    "xor": Xor,
    "rings": Rings,
    "spiral": Spiral,
    "soft": Soft,
    "polynomial": Polynomial,
    "coin": Coin,
    "strips": Strips,
    "arms": Arms,
    "collinear": Collinear,
    "gaussians": Gaussians,
}
