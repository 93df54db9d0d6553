"""The files of the browser table. `supertrooper.net.web` serves them."""
