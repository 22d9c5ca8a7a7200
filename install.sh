#!/bin/sh
# Installs git-agent for one user from this folder or a git URL, or removes it.
set -eu

usage="usage: install.sh [--prefix DIR] [GIT-URL | --uninstall]"
linked="bin/git-agent share/man/man1/git-agent.1 share/bash-completion/completions/git-agent
  share/zsh/site-functions/_git-agent"

die() {
  printf 'error: %s\n' "$1" >&2
  exit "${2:-1}"
}

is_our_link() {
  [ "$(readlink "$prefix/$1")" = "$target/$1" ]
}

is_installed() {
  [ -f "$target/lib/git-agent.jar" ] && [ ! -e "$target/pom.xml" ]
}

uninstall() {
  is_installed || die "git-agent is not installed in $target. Name its place with --prefix DIR."
  for file in $linked; do
    if is_our_link "$file"; then rm "$prefix/$file"; fi
  done
  rm -rf "$target"
  echo "Removed git-agent from $prefix. Its memory, history and journals are kept."
}

install() {
  if [ -e "$target" ] && ! is_installed; then
    die "$target is in the way. Move it, or choose another --prefix."
  fi
  for file in $linked; do
    if { [ -e "$prefix/$file" ] || [ -L "$prefix/$file" ]; } && ! is_our_link "$file"; then
      die "$prefix/$file is in the way. Move it, or choose another --prefix."
    fi
  done
  mkdir -p "$prefix/lib"
  work=$(mktemp -d "$prefix/lib/git-agent.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' INT TERM HUP
  if [ -n "$url" ]; then
    from=$work/clone
    git clone -q -- "$url" "$from"
    [ -x "$from/bin/git-agent" ] || die "$url is not a repository of git-agent."
  fi
  jar=$from/lib/git-agent.jar
  if [ -f "$from/pom.xml" ]; then
    "$from/bin/git-agent" --version >/dev/null
    jar=$from/agent-cli/target/git-agent.jar
  fi
  mkdir -p "$work/new/lib"
  cp -R "$from/bin" "$from/share" "$from/docs" "$from/install.sh" "$work/new"
  cp "$jar" "$work/new/lib"
  if [ -e "$target" ]; then mv "$target" "$work/old"; fi
  mv "$work/new" "$target"
  for file in $linked; do
    mkdir -p "$prefix/${file%/*}"
    ln -sf "$target/$file" "$prefix/$file"
  done
  version=$("$prefix/bin/git-agent" --version)
  echo "Installed $version as $prefix/bin/git-agent"
  case :$PATH: in
    *":$prefix/bin:"*) ;;
    *) echo "Add $prefix/bin to your PATH." ;;
  esac
  echo "To remove it: \"$target/install.sh\" --uninstall"
}

from=$(CDPATH='' cd "$(dirname "$0")" && pwd)
case $from in
  */lib/git-agent) prefix=${from%/lib/git-agent} ;;
  *) prefix=$HOME/.local ;;
esac
action=install url=''
while [ $# -gt 0 ]; do
  case $1 in
    --uninstall) action=uninstall ;;
    --prefix) [ $# -gt 1 ] || die "$usage" 2; prefix=$2; shift ;;
    --prefix=*) prefix=${1#*=} ;;
    -h | --help) echo "$usage"; exit ;;
    -*) die "$usage" 2 ;;
    *) url=$1 ;;
  esac
  shift
done
[ -n "$prefix" ] || die "$usage" 2
case $prefix in /*) ;; *) prefix=$PWD/$prefix ;; esac
if [ -d "$prefix" ] || { [ $action = install ] && mkdir -p "$prefix"; }; then
  prefix=$(cd "$prefix" && pwd)
fi
target=$prefix/lib/git-agent
if [ $action = install ]; then install; else uninstall; fi
