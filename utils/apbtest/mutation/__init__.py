"""Tests the judge on altered copies of the collection's references."""
