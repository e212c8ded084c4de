"""Term weights, by the analytical combination of criteria (ACC) and by the plain functions."""
