"""Using a Technique in a fight, from declaring it to its aftermath.

Start at `resolve.use_move`. It follows the numbered steps of "One Technique" in docs/paper-story.md
as far as the Primary Check, and `delivery` follows the rest. Both work on a `use.Use`, and call on
`traits` for what each trait does. `menu` and `aiming` put the two questions that come first: which
Technique, and on whom. Codes such as K3 name the rulings on that page.
"""
