"""Routes, error replies and the heavy lane: the only package that knows HTTP."""
