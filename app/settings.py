"""Every setting. Each is read from a LINEAR_LAB_* variable."""

import math
import os
import sys
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import DirectoryPath, Field, PositiveInt, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

PREFIX = "LINEAR_LAB_"

# These end up in response headers, where a semicolon or a line break would start a new rule.
Origins = Annotated[str, Field(pattern=r"^[A-Za-z0-9 ,'*:/.\[\]_-]*$")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    workers: PositiveInt | None = None
    root_path: str = Field(default="", pattern=r"^[A-Za-z0-9/._~-]*$")
    no_browser: bool = False
    lessons_dir: DirectoryPath | None = None

    database_url: SecretStr | None = None
    teacher_key: SecretStr | None = None
    room_days: float = Field(default=200, gt=0, le=36_500)
    room_poll_seconds: float = Field(default=2, ge=0.05, le=60)
    max_rooms: PositiveInt = 5000
    max_members: PositiveInt = 1000
    max_activities: PositiveInt = 100

    frame_ancestors: Origins = "'self'"
    cors_origins: Origins = ""

    max_body_bytes: PositiveInt = 16 * 2**20
    max_values: PositiveInt = 1_000_000
    max_points: PositiveInt = 100_000
    max_inputs: PositiveInt = 100
    max_classes: int = Field(default=20, ge=2, le=1000)
    max_degree: PositiveInt = 20
    max_terms: PositiveInt = 500
    max_term_length: PositiveInt = 200
    max_label_length: PositiveInt = 200
    max_steps: PositiveInt = 1_000_000
    max_trials: PositiveInt = 10_000
    max_resolution: int = Field(default=512, ge=2)
    max_trace_numbers: PositiveInt = 200_000
    max_vertices: int = Field(default=100_000, ge=100)
    max_work_seconds: float = Field(default=5, gt=0, allow_inf_nan=False)
    max_memory_bytes: PositiveInt = 450 * 10**6

    light_work_seconds: float = Field(default=0.02, ge=0, allow_inf_nan=False)
    light_body_bytes: PositiveInt = 128 * 2**10
    short_work_seconds: float = Field(default=0.25, ge=0, allow_inf_nan=False)
    short_body_bytes: PositiveInt = 2**20
    max_waiting: int = Field(default=200, ge=0)
    max_waiting_bytes: PositiveInt = 112 * 2**20
    upload_seconds: float = Field(default=120, gt=0)
    lane_seconds: float = Field(default=300, gt=0)
    lane_nice: int = Field(default=10, ge=0, le=19)

    @field_validator("root_path")
    @classmethod
    def _one_leading_slash(cls, path: str) -> str:
        return f"/{path.strip('/')}".rstrip("/")


@cache
def get_settings() -> Settings:
    """The process's settings. The limits shape the request models, so they are read once."""
    return Settings()


def default_workers(host: str) -> int:
    """One for each CPU, but someone working alone should not pay 400 MB for each of sixteen."""
    if sys.platform == "win32":  # There, workers that share a socket can hang or fail to listen.
        return 1
    return min(2, usable_cpus()) if host in ("127.0.0.1", "::1", "localhost") else usable_cpus()


def usable_cpus(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The smaller of CPU affinity and the container's quota, which `os.cpu_count` ignores."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            words = " ".join((cgroup / name).read_text() for name in names).split()
            quota, period = map(int, words)
        except (OSError, ValueError):
            continue
        if quota > 0:
            return min(cpus, math.ceil(quota / period))
    return cpus
