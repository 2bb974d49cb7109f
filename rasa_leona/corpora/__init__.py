"""Readers for the data formats."""
