"""Put sentences in order: the interface, each family of reorderers, and how to find one."""
