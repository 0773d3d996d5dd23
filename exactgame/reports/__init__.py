"""Result records rendered as text, JSON, CSV, Markdown, LaTeX, JUnit and plots."""
