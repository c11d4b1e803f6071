"""The product and its peers, measured side by side on loopback."""
