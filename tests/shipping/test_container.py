"""What can be checked of the container without an engine."""

import re

import pytest
import yaml

from tests.support.process import ROOT

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def services(profile):
    every = COMPOSE["services"].items()
    return {name: service for name, service in every if profile in service.get("profiles", [profile])}


def test_the_container_does_not_run_as_root():
    last_stage = DOCKERFILE.rpartition("\nFROM ")[2]
    assert int(re.findall(r"^USER (.+)$", last_stage, re.MULTILINE)[-1]) > 0


@pytest.mark.parametrize("profile", ["single", "cluster"])
def test_each_profile_is_whole_and_has_one_way_in(profile):
    running = services(profile)
    for service in running.values():
        assert service.get("depends_on", {}).keys() <= running.keys()
        assert "healthcheck" in service or ("build" in service and "\nHEALTHCHECK" in DOCKERFILE)
    assert len([service for service in running.values() if "ports" in service]) == 1


def test_profiles_have_names_that_compose_documents_and_one_is_the_default():
    named = {profile for service in COMPOSE["services"].values() for profile in service.get("profiles", [])}
    assert named == {"single", "cluster"}
    assert "COMPOSE_PROFILES=single" in (ROOT / ".env").read_text().splitlines()


def test_the_proxy_knows_every_node_and_they_trust_only_it():
    running = services("cluster")
    nodes = {name: service["environment"] for name, service in running.items() if "build" in service}
    assert set(re.findall(r"server (\w+):8000", (ROOT / "deploy/nginx.conf").read_text())) == nodes.keys()
    for settings in nodes.values():
        assert settings["BACCARAT_BUS"] == "nats://nats:4222"
        assert settings["BACCARAT_TRUSTED_PROXY"] == running["proxy"]["networks"]["default"]["ipv4_address"]
