"""The report on a model: its figures, its verdict and its pages."""
