from scripts.client_types import FOLDER, client_types


def test_the_clients_types_are_fresh():
    committed = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.ts")}
    assert committed == client_types(), "run: PYTHONPATH=server:. .venv/bin/python scripts/client_types.py"
