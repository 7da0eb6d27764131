<!-- Without decorations, a maximized window has the size of the screen, as one without a manager has. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><keepBorder>no</keepBorder></theme>
  <applications><application class="*"><decor>no</decor></application></applications>
  <keyboard>
    <keybind key="A-F4"><action name="Close"/></keybind>
    <keybind key="A-F10"><action name="ToggleMaximize"/></keybind>
    <keybind key="A-F11"><action name="ToggleFullscreen"/></keybind>
  </keyboard>
</openbox_config>
