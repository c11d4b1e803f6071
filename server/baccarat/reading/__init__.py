"""Files as people bring them: any common encoding, and cards and results as they are written down."""
