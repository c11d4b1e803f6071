"""An nginx of the tests' own."""

from tests.support.process import Process, find_program

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Process):
    """`site` is what goes in the `http` block, and must listen on `port`."""

    def __init__(self, folder, site, port):
        super().__init__(folder, port)
        self.site = site

    def command(self):
        program = find_program("nginx", debian="nginx-light", brew="nginx")
        folders = "".join(f"{name}_temp_path {self.folder / name};\n" for name in _TEMPORARY)
        path = self.folder / "nginx.conf"
        path.write_text(
            f"daemon off; master_process off; pid {self.folder}/nginx.pid; error_log stderr;\n"
            f"events {{}}\nhttp {{\naccess_log off;\n{folders}{self.site}\n}}\n"
        )
        return [program, "-p", self.folder, "-e", "stderr", "-c", path]
