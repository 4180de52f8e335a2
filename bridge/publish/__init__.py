"""Posting pictures to community sites."""
