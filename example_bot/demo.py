"""Plays the lines of demo.txt to the trained bot, and shows the slots that each one fills."""

import asyncio
import logging
from pathlib import Path

from rasa.core.agent import Agent
from rasa.utils.log_utils import configure_structlog


async def main() -> None:
    agent = Agent.load("models")
    slots = (await agent.processor.get_tracker("guest")).current_slot_values()
    print("\nNo example annotates treatment, spa_day or guest_name. Each has only its description.\n")
    for line in Path("demo.txt").read_text().splitlines():
        replies = await agent.handle_text(line, sender_id="guest")
        before, slots = slots, (await agent.processor.get_tracker("guest")).current_slot_values()
        filled = [f"{name} = {slots[name]}" for name in agent.domain.entities if slots[name] != before[name]]
        print(f"You: {line}" + (f"\n     [{', '.join(filled)}]" if filled else ""))
        for reply in replies:
            print(f"Bot: {reply['text']}")


if __name__ == "__main__":
    configure_structlog(logging.WARNING)
    asyncio.run(main())
