"""A Caddy of the tests' own, on the shipped Caddyfile."""

import os

from tests.support.process import ROOT, Process, find_program

# Its certificates come from its own authority, and it changes and reaches nothing outside its folder.
_OPTIONS = """{
admin off
local_certs
skip_install_trust
auto_https disable_redirects
ocsp_stapling off
default_bind 127.0.0.1
servers {
protocols h1 h2
}
}
"""


class Caddy(Process):
    """It serves `https://localhost:PORT`, and passes all under `root` to the server at `upstream`.

    `mistakes` are more directives for the site.
    """

    def __init__(self, folder, port, root, upstream, mistakes=()):
        super().__init__(folder, port)
        self.root = root
        self.upstream = upstream
        self.mistakes = mistakes

    def command(self):
        site = (ROOT / "deploy" / "Caddyfile").read_text(encoding="utf-8")
        site = site.replace(
            "\ntable.example.org {", "\n".join([f"\nlocalhost:{self.port} {{", *self.mistakes])
        )
        site = site.replace("* 127.0.0.1:8000", f"{self.root}* 127.0.0.1:{self.upstream}")
        site = site.replace("respond /metrics", f"respond {self.root}/metrics")
        path = self.folder / "Caddyfile"
        path.write_text(_OPTIONS + site, encoding="utf-8")
        return [find_program("caddy", debian="caddy", brew="caddy"), "run", "--config", path]

    def popen_options(self):
        return {"env": os.environ | dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))}

    def ready(self):
        return any(self.folder.rglob("localhost.crt")) and super().ready()

    @property
    def authority(self):
        return self.folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"
