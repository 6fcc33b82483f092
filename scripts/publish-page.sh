#!/bin/sh
# Publishes the daily page. Run it every day in a clone of the workspace's git repository, for example from cron:
#
#     15 6 * * *  cd /srv/puzzles && PATH="$HOME/.local/bin:$PATH" sh publish-page.sh boards /var/www/puzzles/index.html
#
# The page holds tomorrow's board too, so one run that fails costs players nothing. Cron mails you what went wrong.
set -eu
boards=${1:?Give the folder of the workspace}
page=${2:?Give the path of the page}

git pull --quiet --rebase
studio export --boards "$boards" --out "$page"

# The export noted which days went out. Once the team has those notes, nobody can change a day that players have had.
git add -- "$boards/series"
git diff --cached --quiet || git commit --quiet --message "Note the days of the daily page"
git push --quiet

studio check --boards "$boards" --min-days 7
