"""Calls every tool with the official Python SDK, and prints what it saw for the test to judge.

Usage: sdk_client.py MODE SERVER [ARGUMENT...]
"""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters
from mcp.types import Implementation

ISIN = "IE00BK5BQT80"
CALLS = {
    "sync_db": {},
    "list_tables": {},
    "update_fund": {"fund_id": 23, "fields": {"ISIN": ISIN}},
    "get_row": {"table": "FundsDataSets", "key": "23"},
    "find_rows": {"table": "FundsDataSets", "column": "ISIN", "value": ISIN},
    "chatgpt_response_schema": {},
    "alpha_method_cards_list": {},
}


async def observe(mode, command, *args):
    server = StdioServerParameters(command=command, args=list(args))
    identity = Implementation(name="python-sdk", version="1.0")
    async with Client(server, mode=mode, client_info=identity) as client:
        results = {}
        for tool, arguments in CALLS.items():
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result
            results[tool] = result.structured_content
        refusal = await client.call_tool("update_fund", {"fund_id": 23, "fields": {"ISIN": "IE0"}})
        assert refusal.is_error, refusal
        return {
            "revision": client.protocol_version,
            "server": client.server_info.name,
            "tools": [tool.name for tool in (await client.list_tools()).tools],
            "results": results,
            "refusal": refusal.structured_content,
        }


print(json.dumps(asyncio.run(observe(*sys.argv[1:]))))
