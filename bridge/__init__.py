"""Runs table games for a board in Second Life or OpenSimulator."""
