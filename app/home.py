"""Where static/ and templates/ are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
HOME = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
