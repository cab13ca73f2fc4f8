"""Talking to Discord: taking an interaction in, and carrying a plan out."""
