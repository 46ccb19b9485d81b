"""Drives `assay mcp` with the official client SDK. Its arguments: the program, the example."""

import asyncio
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

SKIPPED = 77

try:
    from mcp import Client, StdioServerParameters
except ImportError:
    print("skipped: the MCP SDK is missing. ./dev test --all installs it")
    sys.exit(SKIPPED)


async def drive(assay: str, work: Path, mode: str, revision: str) -> None:
    flags = ["mcp", "--target-root", "root", "--allow-build", "--model", "tiny", "--quiet"]
    server = StdioServerParameters(command=assay, args=flags, cwd=work, env=dict(os.environ))
    stages: list[str | None] = []

    async def note(progress: float, total: float | None, message: str | None) -> None:
        stages.append(message)

    async with Client(server, mode=mode) as client:

        async def call(tool: str, **arguments: Any) -> Any:
            result = await client.call_tool(tool, arguments, progress_callback=note)
            assert result.is_error == ("id" in result.structured_content), result
            return result.structured_content

        assert client.protocol_version == revision, client.protocol_version
        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert {"hf_propose", "hf_validate", "hf_certify"} < tools, tools
        for header in ("../private.h", "link.h"):
            assert "outside the root" in (await call("hf_propose", header=header))["refused"]

        proposed = await call("hf_propose", header="miniconf.h", sources=["miniconf.c"])
        plan = next(each["plan"] for each in proposed["plans"] if each["name"] == "miniconf_parse")
        assert (await call("hf_validate", plan=plan))["shippable"]
        assert stages

        sound = await call("hf_certify", plan=plan, campaign_seconds=1)
        if not (await call("hf_doctor"))["ring2"]:
            assert sound["id"] == "mcpNoSandbox", sound
            print("skipped: bubblewrap does not work here, so nothing was certified")
            sys.exit(SKIPPED)
        assert sound["verdict"] == "provisional", sound  # the positive control did not run
        assert sound["producer"] == plan["producer"], sound
        assert Path(sound["certificate"]).is_file()

        del plan["body"][-1]
        leaking = await call("hf_certify", plan=plan, campaign_seconds=1)
        assert leaking["verdict"] == "refused", leaking
        assert leaking["blocking"][0]["code"] == "S1.LEAK", leaking
        assert leaking["producer"] == "model:tiny", leaking


def main() -> None:
    assay, example = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        shutil.copytree(example, work / "root")
        (work / "private.h").write_text("int private_parse(const char* text);\n")
        (work / "root/link.h").symlink_to(work / "private.h")
        asyncio.run(drive(assay, work, "auto", "2026-07-28"))
        asyncio.run(drive(assay, work, "legacy", "2025-11-25"))


if __name__ == "__main__":
    main()
