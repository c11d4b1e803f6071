"""The routes, the table socket, and the node that ties them to the store and the dealers."""
