"""What the explainer, the drill and the rules sheet show: pure, and all of it from `rules` and `odds`."""
