"""Real servers, databases, brokers, proxies and players for the tests to use."""
