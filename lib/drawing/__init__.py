"""Pictures as plain values: shapes in panels, and controls as data. Only `still` needs matplotlib."""
