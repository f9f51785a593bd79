"""Internal. The plumbing that both games share. It holds no rules.

- What a rule may do: `play`, with `dice`, `decisions` and `events`.
- How a step pauses and resumes: `tape` and `running`.
- What a game must provide: `game`, with `views` and `forms`.
- Reading what people type and save: `files`, `models`, `packs`, `names`, `text` and `limits`.
"""
