"""Turning what a use case did into replies, and into a plan of where each goes. All of it is pure."""
