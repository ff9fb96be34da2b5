; The Windows installer, for one user and without administrator rights. installer.py gives it the defines.
Unicode true
; Debian's NSIS can make a 64-bit installer, which Wine runs without its 32-bit half. NSIS for Windows cannot.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include MUI2.nsh
!include LogicLib.nsh

!define CLASSES "Software\Classes"
!define FILE_TYPE "Indelible.Game"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Indelible"

Name Indelible
OutFile "${OUT}"
; Not $LOCALAPPDATA\Indelible, which is where the games are.
InstallDir "$LOCALAPPDATA\Programs\Indelible"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "Indelible ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Indelible for you alone, and needs no administrator.$\r$\n$\r$\nIf you \
    have an earlier version, it is replaced. Your games, decks and settings are kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\indelible.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your games, decks and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running. Replacing half of one would break it in mid-game.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Indelible is open. Close it first: the game is already saved." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; By name, so that a game which somebody saved beside the program stays.
!macro RemoveProgram
    !insertmacro WaitUntilClosed indelible.exe
    !insertmacro WaitUntilClosed indelible-console.exe
    ${If} ${FileExists} "$INSTDIR\Uninstall.exe"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "$INSTDIR\indelible.exe"
    Delete "$INSTDIR\indelible-console.exe"
    Delete "$INSTDIR\NOTICES.txt"
    Delete "$INSTDIR\Uninstall.exe"
!macroend

!macro AnnounceFileTypes
    ; SHCNE_ASSOCCHANGED
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    File /r "${FILES}"

    ; A shortcut starts its program in the present output folder.
    SetOutPath "$PROFILE"
    CreateShortcut "$SMPROGRAMS\Indelible.lnk" "$INSTDIR\indelible.exe"

    WriteRegStr HKCU "${CLASSES}\.indelible" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Indelible game"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\indelible.exe,0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\indelible.exe" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${LISTING}" DisplayName Indelible
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\indelible.exe,0"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Indelible.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.indelible" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.indelible"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro AnnounceFileTypes
SectionEnd
