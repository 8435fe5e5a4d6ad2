"""Votes and exercises. Their content is in `questions`, one file a lesson."""
