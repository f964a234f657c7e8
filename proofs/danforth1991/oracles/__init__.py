"""Literal definitions and second routes, to hold the library and the report against."""
