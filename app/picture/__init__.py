"""A hypothesis and a view in; boundary, regions, curve and field out."""
