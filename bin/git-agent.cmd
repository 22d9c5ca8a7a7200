@echo off
rem Starts git-agent on Windows. In a checkout, run "mvn package -DskipTests" first.
rem No variable is expanded inside parentheses, since a folder's name may hold one.
setlocal EnableExtensions DisableDelayedExpansion
set "agent_launcher=%~f0"
set "agent_home=%~dp0.."

rem A coding agent blocks its command if its hook exits above 1.
rem A quote in a request would break the comparison, so quotes are dropped for it.
set "agent_hook="
set "agent_word=.%~1"
if not "%agent_word:"=%"==".hook" goto find_jar
if not "%~2"=="install" if not "%~2"=="uninstall" set "agent_hook=yes"

:find_jar
set "agent_jar=%agent_home%\lib\git-agent.jar"
if exist "%agent_home%\pom.xml" set "agent_jar=%agent_home%\agent-cli\target\git-agent.jar"
if not exist "%agent_jar%" goto no_jar

if not defined JAVA_HOME goto search_path
set "agent_java=%JAVA_HOME:"=%\bin\java.exe"
if not exist "%agent_java%" goto bad_java_home
goto start

rem A bare "java" would run one that lies in the repository.
:search_path
set "agent_java="
for %%j in (java.exe) do set "agent_java=%%~$PATH:j"
if not defined agent_java goto no_java

rem These are the flags of bin/git-agent. With its own console, Java 22 takes a pipe for a terminal.
:start
set "agent_flags=-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dfile.encoding=UTF-8"
set "agent_flags=%agent_flags% -Dsun.reflect.inflationThreshold=1000 -Xshare:auto -Xlog:disable"
set "agent_flags=%agent_flags% -XX:+DisplayVMOutputToStderr --enable-native-access=ALL-UNNAMED"
set "agent_flags=%agent_flags% -Djdk.console=java.base -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0"
if defined agent_hook set "agent_flags=%agent_flags% -XX:+SuppressFatalErrorMessage"

rem We print UTF-8, so the console shows that while we run. Chcp would swallow our input.
set "agent_chcp=%SystemRoot%\System32\chcp.com"
set "agent_page="
if defined agent_hook goto run
for /f "tokens=2 delims=:." %%p in ('"%agent_chcp%" ^<nul 2^>nul') do set "agent_page=%%p"
if defined agent_page "%agent_chcp%" 65001 <nul >nul 2>nul

:run
"%agent_java%" %agent_flags% "-Dgitagent.launcher=%agent_launcher%" %GIT_AGENT_JAVA_OPTS% -cp "%agent_jar%" gitagent.cli.Main %*
set "agent_exit=%ERRORLEVEL%"
if defined agent_page "%agent_chcp%" %agent_page% <nul >nul 2>nul
if "%agent_exit%"=="0" exit /b 0
if defined agent_hook exit /b 1
if not "%agent_exit%"=="1" exit /b %agent_exit%

rem An old Java also exits with 1. It is asked only now, since that takes a second start.
"%agent_java%" --enable-native-access=ALL-UNNAMED -version <nul >nul 2>nul
if errorlevel 1 goto old_java
exit /b 1

:no_jar
>&2 echo error: "%agent_jar%" is missing.
>&2 echo hint: Put this folder on PATH instead of copying the launcher. In a checkout, run "mvn package -DskipTests".
goto cannot_start

:bad_java_home
>&2 echo error: JAVA_HOME is "%JAVA_HOME:"=%", but there is no bin\java.exe there.
>&2 echo hint: Set JAVA_HOME to the folder of Java 17 or newer, or unset it to use the java on PATH.
goto cannot_start

:no_java
>&2 echo error: There is no java on PATH, and JAVA_HOME is not set.
>&2 echo hint: Install Java 17 or newer.
goto cannot_start

:old_java
>&2 echo error: git-agent needs Java 17 or newer, and "%agent_java%" is older or does not start.
>&2 echo hint: Install a newer one, and set JAVA_HOME to its folder.

:cannot_start
if defined agent_hook exit /b 1
exit /b 2
