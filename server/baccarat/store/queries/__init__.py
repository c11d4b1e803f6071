"""Long reads: history, standings, reports and audit files."""
