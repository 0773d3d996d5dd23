"""The drawing itself. Everything here needs matplotlib, so `reports.plots` loads it on demand."""
