"""The drawing itself. It needs matplotlib, so `reports.plots` loads it on demand."""
