"""The own-model tool: files and pastes in, a verdict and a report out."""
