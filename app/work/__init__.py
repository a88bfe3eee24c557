"""Holding a job to its limits: `cost` estimates, `budget` refuses, and `meter` counts."""
