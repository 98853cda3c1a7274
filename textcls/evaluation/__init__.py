"""Validation, tuning, metrics, significance and calibration."""
