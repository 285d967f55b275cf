"""The rule that lets tablets through this computer's firewall, for the school's IT to add."""

import sys
from pathlib import Path

from potion_server.runtime.listening import USUAL_PORTS


def listening_program() -> str:
    """As the firewall sees it: a virtual environment's Python only passes on to the real one."""
    program = sys.executable if sys.prefix == sys.base_prefix else vars(sys)["_base_executable"]
    return str(Path(program).resolve())


def allowing_commands(system: str, program: str, port: int) -> list[str]:
    """`system` is as in `sys.platform`."""
    if system == "win32":
        ports = f"{USUAL_PORTS[0]}-{USUAL_PORTS[-1]}" if port in USUAL_PORTS else port
        return [
            # Without an administrator, Windows answers its own question with a block, which beats any allow.
            f'netsh advfirewall firewall delete rule name=all dir=in program="{program}"',
            'netsh advfirewall firewall add rule name="Potion Rush" dir=in action=allow '
            f'protocol=TCP localport={ports} program="{program}"',
        ]
    if system == "darwin":
        tool = "sudo /usr/libexec/ApplicationFirewall/socketfilterfw"
        return [f'{tool} --add "{program}"', f'{tool} --unblockapp "{program}"']
    return [f"sudo ufw allow {port}/tcp"]
