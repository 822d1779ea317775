"""A folder for each analysis: its method, settings, steps, figures and section of the report."""
