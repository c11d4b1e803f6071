"""import-linter holds the order of the packages. This test holds the order of the files within them."""

from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions and under `TYPE_CHECKING` count. A `CycleError` lists the circle."""
    graph = grimp.build_graph("baccarat", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("baccarat.live.room") < order.index("baccarat.live.hub")
