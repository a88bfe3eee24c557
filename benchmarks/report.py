"""One line of the benchmark's table."""

from dataclasses import dataclass

HEADING = "| job | measured | target | |\n| --- | --- | --- | --- |"


@dataclass(frozen=True)
class Row:
    job: str
    measured: str
    target: str = ""
    met: bool | None = None  # None where the figure is only reported

    def __str__(self) -> str:
        verdict = "" if self.met is None else "met" if self.met else "MISSED"
        return f"| {self.job} | {self.measured} | {self.target} | {verdict} |"
