#!/bin/sh
# Made 0.1.0.tar.gz, which holds everything that release 0.1.0 (commit 0cc71e0) stores.
# Do not make it again with newer code: its worth is that the old code wrote it.
# Usage: 0.1.0.sh LAUNCHER ARCHIVE, both absolute. Needs GNU tar and util-linux's script.
set -eu
launcher=$1 archive=$2 top=/tmp/released
mkdir "$top" "$top/home" "$top/expected"
cd "$top"
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME
export HOME="$top/home" XDG_CACHE_HOME="$top/cache" LC_ALL=C.UTF-8 TZ=UTC GIT_CONFIG_NOSYSTEM=1
umask 022
git config --global user.name Alice
git config --global user.email alice@example.com

cat > describe.sh <<'END'
# Prints what undo promises to restore, using only git and the file system.
git symbolic-ref -q HEAD || git rev-parse HEAD
git for-each-ref refs/heads refs/tags
git stash list --format='%H %gs'
git ls-files --stage -v
GIT_OPTIONAL_LOCKS=0 git status --porcelain -uall
export LC_ALL=C
find . -name .git -prune -o -type f -exec cksum {} + | sort | cat -v
find . -name .git -prune -o -type f -perm 600 -print -o -type f -perm 755 -print | sort | cat -v
find . -name .git -prune -o -type l -exec readlink {} +
END

agent() { "$launcher" --offline --force-destructive "$@" > /dev/null; }
expect() { sh "$top/describe.sh" > "$top/expected/$1"; }
repository() {
  git init -q --template= -b main "$top/$1"
  cd "$top/$1"
  # The snapshots must not expire as the archive grows old.
  git config agent.snapshotDays 1000000
  echo '*.txt text' > .gitattributes
  for name in a.txt b.txt c.txt; do seq 9 > $name; done
  git add .
  git commit -qm 'chore: start'
}

# A journal of five requests, of which the last is undone.
repository journal
latin1=$(printf 'caf\351.txt')
mkdir odd
echo committed > "$latin1"
for name in '说明 "1".txt' 'line
break'; do echo committed > "odd/$name"; done
git add . && git commit -qm 'chore: add odd names'
git switch -qc topic && echo topic > topic.txt && git add . && git commit -qm 'feat: topic'
git switch -q main
echo stashed >> c.txt && git stash -q
for name in odd/*; do printf 'edited\r\n' > "$name"; done
echo staged > odd/staged.txt && git add odd/staged.txt && printf 'newer\r\n' > odd/staged.txt
echo intended > odd/intended.txt && git add -N odd/intended.txt
printf 'edited\r\n' > "$latin1" && chmod 600 "$latin1"
expect before-discard
agent tool discard_changes '{"path": "odd"}'
expect before-reset
agent tool force_reset '{"hash": "HEAD"}'
expect before-delete-branch
agent tool delete_branch '{"name": "topic", "force": true}'
expect before-stash-drop
agent tool stash_drop '{}'
expect before-tag
agent tool create_tag '{"name": "v1"}'
expect after-tag
agent undo
git reflog expire --expire=now --all && git gc -q --prune=now

# A stash with a note of what git's stash forgets.
repository stash
printf 'one\r\ntwo\r\n' > a.txt
echo private >> b.txt && chmod 600 b.txt
echo intended > new.txt && git add -N new.txt
expect before-stash
agent tool stash_push '{"message": "noted"}'

# Work that is parked for a rebase, which has stopped at a conflict.
repository parked
git switch -qc topic && echo topic > c.txt && git commit -qam 'feat: topic'
git switch -q main && echo main > c.txt && git commit -qam 'feat: main'
git switch -q topic
echo staged > a.txt && git add a.txt && printf 'newer\r\n' > a.txt && chmod 600 a.txt
rm b.txt
echo intended > 新.txt && git add -N 新.txt
ln -s a.txt link && git add link
expect before-rebase
agent tool rebase_branch '{"onto": "main"}' || test -d .git/git-agent-work/parked

# A commit whose git-agent was killed before it could record the end.
repository killed
echo edited >> a.txt
expect before-kill
mkdir .git/hooks
printf '#!/bin/sh\nkill -9 $(ps -o ppid= -p $PPID)\n' > .git/hooks/post-commit
chmod +x .git/hooks/post-commit
agent tool commit_changes '{"message": "fix: cut off"}' || sleep 1
test -f .git/git-agent/undo-v1/pending.jsonl
rm -r .git/hooks

# The agent's state, the list of repositories and the REPL's history.
repository state
agent remember that we write commit messages in English
mkdir -p ../accepted/workflows ../waiting/memory
cat > ../accepted/workflows/mark.yaml <<'END'
description: Tag the current commit
steps:
  - tool: create_tag
    args: {name: marked}
END
agent state propose --from ../accepted --reason 'Tags are frequent'
agent state accept
agent state share
echo 'Releases go out on Tuesdays.' > ../waiting/memory/releases.md
agent state propose --from ../waiting --reason 'A habit of the team'
agent repos add . ../journal
(sleep 8; printf 'show the status\r'; sleep 3; printf '/exit\r'; sleep 2) |
  TERM=xterm script -qec "$launcher --offline" /dev/null > /dev/null

cd "$top"
tar --owner=0 --group=0 --numeric-owner -czf "$archive" \
  describe.sh expected home journal stash parked killed state
rm -rf "$top"
