@echo off
rem Has a double click open .indelible files, for this user. "install.cmd --remove" undoes it.
setlocal
set "classes=HKCU\Software\Classes"
for %%f in ("%~dp0..\indelible.exe") do set "program=%%~ff"

if "%~1"=="--remove" (
    reg delete "%classes%\.indelible" /f
    reg delete "%classes%\Indelible.Game" /f
    exit /b
)
reg add "%classes%\.indelible" /ve /d Indelible.Game /f || exit /b
reg add "%classes%\Indelible.Game" /ve /d "Indelible game" /f || exit /b
reg add "%classes%\Indelible.Game\DefaultIcon" /ve /d "%program%,0" /f || exit /b
reg add "%classes%\Indelible.Game\shell\open\command" /ve /d "\"%program%\" \"%%1\"" /f
