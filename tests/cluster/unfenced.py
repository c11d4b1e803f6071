"""`baccarat` with the fence taken down, to show that the bank test can fail."""

from baccarat.cli.main import main
from baccarat.store import leases

assert callable(leases.check_fence)
leases.check_fence = lambda connection, lease: None
main()
