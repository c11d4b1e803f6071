"""Every message and answer that leaves the server. The client's types are generated from here."""
