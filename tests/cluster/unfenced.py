"""The sabotage which shows that the bank test can fail."""

from baccarat.store.db import leases


def take_the_fence_down():
    assert callable(leases.check_fence)
    leases.check_fence = lambda connection, lease: None
