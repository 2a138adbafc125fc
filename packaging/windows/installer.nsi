; Installs for the present user only, which needs no administrator. CPack's script always asks for one.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

Name "vklife"
OutFile "${OUTPUT}"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\vklife"
InstallDir "$LOCALAPPDATA\Programs\vklife"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "vklife"
VIAddVersionKey FileDescription "vklife installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The vklife authors, under the MIT licence"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\vklife.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro ForEachType Action
  !insertmacro ${Action} .cells
  !insertmacro ${Action} .lif
  !insertmacro ${Action} .life
  !insertmacro ${Action} .mc
  !insertmacro ${Action} .mcl
  !insertmacro ${Action} .rle
  ; This tells Explorer that the types have changed.
  System::Call "shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)"
!macroend

; A type that the user has given to another program stays with it, and vklife appears under "Open with".
!macro AddType Extension
  WriteRegStr HKCU "Software\Classes\${Extension}\OpenWithProgids" vklife.pattern ""
  ReadRegStr $0 HKCU "Software\Classes\${Extension}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "Software\Classes\${Extension}" "" vklife.pattern
  ${EndIf}
!macroend

!macro RemoveType Extension
  DeleteRegValue HKCU "Software\Classes\${Extension}\OpenWithProgids" vklife.pattern
  DeleteRegKey /ifempty HKCU "Software\Classes\${Extension}\OpenWithProgids"
  ReadRegStr $0 HKCU "Software\Classes\${Extension}" ""
  ${If} $0 == vklife.pattern
    DeleteRegValue HKCU "Software\Classes\${Extension}" ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU "Software\Classes\${Extension}"
!macroend

; Windows cannot replace or delete a program that is running.
!macro RemoveProgram File
  ${Do}
    Delete "$INSTDIR\${File}"
    ${IfNot} ${FileExists} "$INSTDIR\${File}"
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${File} is in use. Close vklife, and try again." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

Section
  !insertmacro RemoveProgram vklife.exe
  !insertmacro RemoveProgram vklife-cli.exe
  SetOutPath "$INSTDIR"
  File "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The program starts in this folder, and so do its file dialogs.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\vklife.lnk" "$INSTDIR\vklife.exe" "" "" "" "" "" "The Game of Life on the GPU"

  WriteRegStr HKCU "Software\Classes\vklife.pattern" "" "Life pattern"
  WriteRegStr HKCU "Software\Classes\vklife.pattern\DefaultIcon" "" "$INSTDIR\vklife.exe,0"
  WriteRegStr HKCU "Software\Classes\vklife.pattern\shell\open\command" "" '"$INSTDIR\vklife.exe" "%1"'
  !insertmacro ForEachType AddType

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "vklife"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\vklife.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The vklife authors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Settings and autosaves stay, and so does any file that the user has put beside the program.
Section Uninstall
  !insertmacro RemoveProgram vklife.exe
  !insertmacro RemoveProgram vklife-cli.exe
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\README.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\vklife.lnk"
  RMDir /r "$LOCALAPPDATA\vklife\shaders"
  RMDir "$LOCALAPPDATA\vklife"
  DeleteRegKey HKCU "Software\Classes\vklife.pattern"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro ForEachType RemoveType
SectionEnd
