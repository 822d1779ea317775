"""The report's word list and word pages: their data, and the scripts that show them."""
