package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.Server;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.server.MissingServerException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The web page, in headless Chromium. */
class PageIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void openBrowser() throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments("--headless", "--disable-gpu", "--disable-dev-shm-usage", "--window-size=1280,1000")
                .addArguments(
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-quic",
                        "--no-first-run")
                .addArguments("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    private static File onPath(String program) throws IOException {
        Optional<File> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(place -> new File(place, program))
                .filter(File::canExecute)
                .findFirst();
        if (found.isEmpty()) {
            throw new MissingServerException("Chromium is missing: install the packages chromium and chromium-driver")
                    .skippingTests();
        }
        return found.get();
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    private static void open(String view) throws Exception {
        Server server = DATAX.server();
        browser.get(server.http().base().replace("//", "//admin:" + server.password() + "@") + "/#/" + view);
    }

    private static WebElement find(String selector) {
        return await().atMost(Running.PATIENCE)
                .ignoreExceptions()
                .until(() -> browser.findElement(By.cssSelector(selector)), WebElement::isDisplayed);
    }

    private static String awaitText(String selector, Predicate<String> wanted) {
        return await().atMost(Running.PATIENCE)
                .ignoreExceptions()
                .until(() -> browser.findElement(By.cssSelector(selector)).getText(), wanted);
    }

    @Test
    void aJobGoesFromTemplateThroughCheckAndProgressToItsCancellationByKeyboard() throws Exception {
        open("new");
        find("#template").sendKeys(Keys.ENTER);
        await().atMost(Running.PATIENCE)
                .until(() -> find("#job").getDomProperty("value").contains("sliceRecordCount"));
        find("#job").sendKeys(Keys.chord(Keys.CONTROL, Keys.HOME), "oops");
        find("#check").sendKeys(Keys.ENTER);
        awaitText("#outcome", text -> text.contains("Check failed") && text.contains("job.json:1"));

        find("#job").clear();
        find("#job")
                .sendKeys(Files.readString(Jobs.endless(folder.resolve("job.json"), Jobs.SINK))
                        .replace("1000000000", "${rows}"));
        find("#variables").sendKeys("rows=400000", Keys.TAB, Keys.ENTER);
        awaitText("#outcome", text -> text.contains("Check passed"));
        browser.switchTo().activeElement().sendKeys(Keys.TAB, Keys.ENTER);

        awaitText("#state", "Running"::equals);
        WebElement cancel = find("#cancel");
        String read = awaitText("dd", text -> !text.equals("0"));
        awaitText("dd", text -> !text.equals(read));
        assertThat(Double.parseDouble(find(".totals progress").getDomAttribute("value")))
                .isStrictlyBetween(0.0, 1.0);
        assertThat(find("tr.task").getText()).contains("Task 0", "Running");
        find(".chart");

        // The button has outlived the updates, and so has the focus that a user gave it.
        cancel.sendKeys(Keys.ENTER);
        browser.switchTo().activeElement().sendKeys(Keys.TAB, Keys.ENTER);
        awaitText("#state", "Cancelled"::equals);
        find("nav a").sendKeys(Keys.ENTER);
        awaitText("tbody tr", text -> text.contains("job.json") && text.contains("Cancelled"));
    }

    @Test
    void markupInARowANameAndAnErrorStaysText() throws Exception {
        String markup = "<img src=x onerror=alert(1)><b>bold</b>";
        Path rows = Files.writeString(folder.resolve("in.csv"), markup + "\n");
        String job = Files.readString(Jobs.write(folder.resolve("job.json"), Jobs.numbersOf(rows), Jobs.SINK))
                .replace("\"setting\": {", "\"setting\": {\"name\": \"" + markup + "\", ");

        open("runs/" + DATAX.server().http().submit(job));

        awaitText("#state", "Failed"::equals);
        awaitText("#rejected code", markup::equals);
        awaitText("#log pre", text -> text.contains(markup));
        assertThat(find("h1").getText()).isEqualTo(markup);
        assertThat(find(".notice.error").getText()).contains("<img src=x");
        assertThat(browser.findElements(By.cssSelector("main img, main b"))).isEmpty();
    }

    @Test
    void pluginsAndAnUnknownRunHaveTheirViews() throws Exception {
        open("plugins");
        awaitText("main", text -> text.matches("(?s).*streamreader reader \\S+ Active.*"));
        find("a[href='#/plugins/streamreader']").click();
        awaitText("main", text -> text.contains("column[].type"));
        open("runs/nosuch");
        awaitText("h1", "No such run"::equals);
    }
}
