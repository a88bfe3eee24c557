"""Routes, limits on bodies, and scheduling: the only package that knows HTTP."""

API = "/api/v1"
