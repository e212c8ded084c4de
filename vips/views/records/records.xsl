<?xml version="1.0" encoding="UTF-8"?>
<!-- Shows site records as tables. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html" encoding="UTF-8" indent="no" doctype-system="about:legacy-compat"/>
  <xsl:template match="/records">
    <html lang="en">
      <head>
        <meta charset="utf-8"/>
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'"/>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <meta name="generator" content="{@format} {@version}"/>
        <link rel="icon" href="data:,"/>
        <title>Site records</title>
        <style>
          :root { color-scheme: light dark; --rule: #8885; --quiet: light-dark(#59636e, #a5adb6); }
          body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.6 system-ui, sans-serif; }
          section { margin-bottom: 3rem; overflow-wrap: anywhere; }
          h1 { margin: 0 0 .5rem; font-size: 1.4rem; }
          table { width: 100%; border-collapse: collapse; table-layout: fixed; }
          th, td { padding: .5rem 0; border-top: 1px solid var(--rule); text-align: start; vertical-align: top; }
          th { width: 20%; }
          td:empty::before { content: "—"; color: var(--quiet); }
          p { margin: 0; }
          .entry + .entry { margin-top: .6rem; }
          .source, details { color: var(--quiet); font-size: .8rem; }
          .marker { margin-inline-end: .6rem; padding: 0 .4rem; border-radius: .3rem; background: #8882; }
        </style>
      </head>
      <body>
        <xsl:for-each select="record">
          <section lang="{@lang}" dir="{@dir}">
            <h1><bdi><xsl:value-of select="field[@name='title']/entry/value"/></bdi></h1>
            <table>
              <xsl:for-each select="field">
                <tr class="{@name}">
                  <th scope="row"><xsl:value-of select="@label"/></th>
                  <td>
                    <xsl:for-each select="entry">
                      <div class="entry">
                        <p><bdi><xsl:value-of select="value"/></bdi></p>
                        <xsl:if test="sentence != value">
                          <p class="source"><bdi><xsl:value-of select="sentence"/></bdi></p>
                        </xsl:if>
                        <p class="source">
                          <span class="marker"><bdi><xsl:value-of select="marker"/></bdi></span>
                          <bdi dir="ltr"><xsl:value-of select="page"/></bdi>
                        </p>
                      </div>
                    </xsl:for-each>
                  </td>
                </tr>
              </xsl:for-each>
            </table>
            <details lang="en" dir="ltr">
              <summary>Versions and settings</summary>
              <xsl:value-of select="made-with"/>
            </details>
          </section>
        </xsl:for-each>
      </body>
    </html>
  </xsl:template>
</xsl:stylesheet>
