"""The Robot in the web app: its seat in a battle and in a club, its half on paper, and its fairness trial."""
