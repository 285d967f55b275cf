; Installs for one user, with no administrator. The classes are kept elsewhere, and are never touched.

!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif
SetCompressor /SOLID lzma
!include build.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\PotionRush"

Name "Potion Rush"
BrandingText "Potion Rush ${VERSION}"
OutFile "${INSTALLER}"
RequestExecutionLevel user
ManifestDPIAware true
; Always the same folder, since the firewall's rule names it.
InstallDir "$LOCALAPPDATA\Programs\Potion Rush"

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey /LANG=0 FileDescription "Potion Rush"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\PotionRush.exe"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro LANGUAGES

!macro REMOVE_PROGRAM
    ; Windows will not delete a program that is running.
    ${Do}
        Delete "$INSTDIR\PotionRush.exe"
        ${IfNot} ${FileExists} "$INSTDIR\PotionRush.exe"
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
    FindFirst $0 $1 "$INSTDIR\runtime-*"
    ${DoWhile} $1 != ""
        ${If} ${FileExists} "$INSTDIR\$1\libraries\potion_server\*.*"
            RMDir /r "$INSTDIR\$1"
        ${EndIf}
        FindNext $0 $1
    ${Loop}
    FindClose $0
!macroend

Section
    !insertmacro REMOVE_PROGRAM
    SetOutPath "$INSTDIR"
    File /r "program\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Potion Rush.lnk" "$INSTDIR\PotionRush.exe"
    CreateShortcut "$DESKTOP\Potion Rush.lnk" "$INSTDIR\PotionRush.exe"
    WriteRegStr HKCU "${LISTING}" DisplayName "Potion Rush"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\PotionRush.exe"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro REMOVE_PROGRAM
    Delete "$INSTDIR\${LICENCES}"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Potion Rush.lnk"
    Delete "$DESKTOP\Potion Rush.lnk"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
